starshell_library(mass
  advise.cpp battlefield.cpp combat.cpp contests.cpp deployment.cpp forecast.cpp known.cpp land.cpp legal.cpp
  losses.cpp manoeuvres.cpp movement.cpp observe.cpp offers.cpp parse.cpp resolve.cpp rules.cpp rulings.cpp setup.cpp
  sighting.cpp tables.cpp wording.cpp)
target_link_libraries(mass PUBLIC engine geometry scenario)
