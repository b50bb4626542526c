find_package(GTest REQUIRED)

add_library(test_support STATIC support.cpp)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/cudpp/include)
target_compile_definitions(test_support PUBLIC
  CUDPP_WITH_CUDA=$<BOOL:${CUDPP_CUDA}> CUDPP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC GTest::gmock GTest::gtest_main
  $<$<BOOL:${CUDPP_CUDA}>:CUDA::cudart_static>)

# Optimising the assertions would take longer than running them.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-O1>)

# Through the public calls of the shared library.
add_executable(cudpp-tests
  distribution_test.cpp
  error_test.cpp
  fill_test.cpp
  generator_test.cpp
  golden_test.cpp
  library_test.cpp)
target_link_libraries(cudpp-tests PRIVATE test_support cudpp)
target_precompile_headers(cudpp-tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:${CMAKE_CURRENT_SOURCE_DIR}/support.h>)
if(CUDPP_BUILD_APPS)
  target_sources(cudpp-tests PRIVATE tool_test.cpp)
  add_dependencies(cudpp-tests cudpp-rand)
endif()

# Beneath them, in the static library.
add_executable(cudpp-inner-tests sampler_test.cpp)
target_link_libraries(cudpp-inner-tests PRIVATE test_support cudpp_static)

if(CUDPP_CUDA)
  target_sources(cudpp-tests PRIVATE stream_test.cpp)
  target_sources(cudpp-inner-tests PRIVATE sampler_probe.cu)
endif()

add_library(c99_header OBJECT c99_header.c)
target_link_libraries(c99_header PRIVATE cudpp)
set_target_properties(c99_header PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

include(GoogleTest)
foreach(program cudpp-tests cudpp-inner-tests)
  gtest_discover_tests(${program} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endforeach()
