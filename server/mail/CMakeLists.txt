starshell_library(mail answer.proto approaches.cpp collecting.cpp desk.cpp dispatching.cpp post_office.cpp replies.cpp
  wishes.cpp wording.cpp)
protobuf_generate(TARGET mail)
target_include_directories(mail SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(mail PUBLIC host letter PRIVATE picture)
# It waits on the network and the disk.
target_compile_options(mail PRIVATE -O0)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/answer.pb.cc PROPERTIES
  COMPILE_OPTIONS -w SKIP_UNITY_BUILD_INCLUSION ON)
