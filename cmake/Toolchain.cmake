# Languages, packages and the flags that every target of ours shares.
if((PROJECT_IS_TOP_LEVEL AND BUILD_TESTING) OR CUDPP_CUDA OR CUDPP_BUILD_APPS)
  enable_language(CXX)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)

if(CUDPP_CUDA)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    # Machine code from Turing to Blackwell, and PTX for 11.0 and what follows.
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90-real 100 120-real CACHE STRING "GPUs to build for")
  endif()
  enable_language(CUDA)
  find_package(CUDAToolkit 13.0 REQUIRED)
  message(STATUS "CUDPP: GPU (${CMAKE_CUDA_ARCHITECTURES}) and CPU back ends")
else()
  message(STATUS "CUDPP: CPU back end only")
endif()

add_compile_options(
  # A project that includes us may have no build type.
  "$<$<CONFIG:>:-O2>"
  "$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wshadow;-Wpedantic>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>"
  # These come after the user's flags, which must not change a result.
  "$<$<COMPILE_LANGUAGE:C,CXX>:-fno-fast-math;-ffp-contract=off>")
if(CUDPP_WERROR)
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()
