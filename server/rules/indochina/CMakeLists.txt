starshell_library(indochina
  advise.cpp artillery.cpp battle.cpp close_combat.cpp contests.cpp deployment.cpp fire.cpp forecast.cpp known.cpp
  legal.cpp march.cpp movement.cpp observe.cpp offers.cpp parse.cpp paths.cpp resolve.cpp rules.cpp rulings.cpp
  setup.cpp tables.cpp terrain.cpp)
target_link_libraries(indochina PUBLIC engine geometry scenario)
