pkg_check_modules(cbor REQUIRED IMPORTED_TARGET libcbor)

starshell_library(engine codec.cpp contacts.cpp dice.cpp faces.cpp game.cpp odds.cpp random.cpp referee.cpp to_wire.cpp
  turns.cpp)
target_link_libraries(engine PUBLIC common Boost::headers PRIVATE PkgConfig::cbor PkgConfig::sodium)
