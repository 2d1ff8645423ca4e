find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
find_package(spdlog CONFIG REQUIRED)

starshell_library(host addresses.cpp archive.cpp attendance.cpp drafting.cpp correspondence.cpp host.cpp journal.cpp live_game.cpp
  lobby.cpp log.cpp reseating.cpp seat_orders.cpp secrets.cpp session.cpp shelf.cpp subscribers.cpp)
target_sources(host PRIVATE deadlines.cpp sheets.cpp timekeeper.cpp turn_clocks.cpp webhooks.cpp)
target_sources(host PRIVATE allowances.cpp chat.cpp meters.cpp metrics.cpp)
target_sources(host PRIVATE caretaker.cpp)
target_link_libraries(host PUBLIC engine store PRIVATE record Boost::json spdlog::spdlog PkgConfig::sodium)
