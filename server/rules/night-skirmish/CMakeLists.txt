starshell_library(night
  actions.cpp advise.cpp conditions.cpp contests.cpp deployment.cpp forecast.cpp from_plan.cpp known.cpp observe.cpp
  offers.cpp parse.cpp paths.cpp resolve.cpp routes.cpp rules.cpp rulings.cpp setup.cpp table.cpp turns.cpp watch.cpp)
target_sources(night PRIVATE event_reader.cpp events.cpp forces.cpp formula.cpp)
target_sources(night PRIVATE check.cpp declarations.cpp recording.cpp roll.cpp)
# The stronger computer player.
target_sources(night PRIVATE aims.cpp clues.cpp encounters.cpp posting.cpp prospects.cpp stakes.cpp suspects.cpp
  tactics.cpp ways.cpp)
target_link_libraries(night PUBLIC engine geometry maps scenario)
