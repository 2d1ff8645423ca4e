pkg_check_modules(cbor REQUIRED IMPORTED_TARGET libcbor)

starshell_library(engine
  # What the rules use
  codec.cpp contacts.cpp dice.cpp faces.cpp odds.cpp random.cpp referee.cpp ruling.cpp turns.cpp
  # The game around them
  act.cpp game.cpp player_orders.cpp ruled_faces.cpp to_wire.cpp umpire.cpp umpire_dice.cpp umpire_table.cpp
  restoring.cpp view_changes.cpp)
target_link_libraries(engine PUBLIC common Boost::headers PRIVATE PkgConfig::cbor PkgConfig::sodium)
