starshell_test(conformance_test rules host mail geometry record)
# Each rule set's file uses the same names for its own things.
set_target_properties(conformance_test PROPERTIES UNITY_BUILD OFF)
# Unlike the other tests, it runs for longer than it compiles.
target_compile_options(conformance_test PRIVATE $<$<CONFIG:Release>:-O1>)

# Everything that a target links, however indirectly, for the test of the layout.
function(linked_by target result)
  set(found ${target})
  set(waiting ${target})
  while(waiting)
    list(POP_FRONT waiting next)
    get_target_property(libraries ${next} LINK_LIBRARIES)
    foreach(library IN LISTS libraries)
      if(TARGET ${library} AND NOT library IN_LIST found)
        list(APPEND found ${library})
        list(APPEND waiting ${library})
      endif()
    endforeach()
  endwhile()
  list(FILTER found EXCLUDE REGEX "::")
  list(JOIN found " " found)
  set(${result} ${found} PARENT_SCOPE)
endfunction()

linked_by(starshell client_links)
linked_by(starshell-server server_links)
set_source_files_properties(layout_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "CLIENT_LINKS=\"${client_links}\";SERVER_LINKS=\"${server_links}\"")

# It is the longest by far, so it is run in three parts, which start first and share the cores.
set(twins "Every/TwinWorlds.*")
set(scenarios "*EveryScenario.*")
add_test(NAME conformance_twins COMMAND conformance_test --gtest_brief=1 --gtest_filter=${twins})
add_test(NAME conformance_scenarios COMMAND conformance_test --gtest_brief=1 --gtest_filter=${scenarios})
add_test(NAME fingerprint COMMAND conformance_test --gtest_brief=1 --gtest_filter=Fingerprints.*)
set_tests_properties(conformance_test PROPERTIES ENVIRONMENT "GTEST_FILTER=-${twins}:${scenarios}:Fingerprints.*")
set_tests_properties(conformance_test conformance_twins conformance_scenarios PROPERTIES COST 100)
