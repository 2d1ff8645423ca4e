starshell_library(company
  actions.cpp advise.cpp battle.cpp contests.cpp deployment.cpp fire.cpp forecast.cpp known.cpp observe.cpp offers.cpp
  parse.cpp resolve.cpp routes.cpp rules.cpp rulings.cpp setup.cpp sight.cpp tables.cpp turns.cpp)
target_link_libraries(company PUBLIC engine geometry scenario)
