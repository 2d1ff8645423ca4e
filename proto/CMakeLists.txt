add_library(proto STATIC starshell/v1/view.proto starshell/v1/report.proto starshell/v1/session.proto
  starshell/v1/record.proto)
protobuf_generate(TARGET proto)
target_include_directories(proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(proto PUBLIC protobuf::libprotobuf)
# Generated code is not ours to mend, and its files cannot be compiled as one.
target_compile_options(proto PRIVATE -w)
set_target_properties(proto PROPERTIES UNITY_BUILD OFF)
