# libcudpp, shared (cudpp::cudpp) and static (cudpp::cudpp_static), from one set of objects.
set(cudpp_objects)

function(cudpp_add_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/cudpp/include)
  target_compile_definitions(${name} PRIVATE CUDPP_WITH_CUDA=$<BOOL:${CUDPP_CUDA}>
    CUDPP_IN_LIBRARY CCCL_DISABLE_NVTX)
  set_target_properties(${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
  # Binding libc's functions one by one would be a fifth of a process's first plan and fill.
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:C>:-fno-plt>)
  # Compression makes GPU code a fifth of its size, and adds about 1 ms a megabyte to a file's first load.
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--compress-mode=size>)
  set(cudpp_objects ${cudpp_objects} $<TARGET_OBJECTS:${name}> PARENT_SCOPE)
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/Loops.cmake)

cudpp_add_objects(cudpp_core
  cudpp/arrays.c
  cudpp/composed_calls.c
  cudpp/discrete_table.c
  cudpp/distribution.c
  cudpp/error.c
  cudpp/handle.c
  cudpp/library.c
  cudpp/names.c
  cudpp/plan.c
  cudpp/plan_api.c
  cudpp/position.c
  cudpp/primitive_calls.c
  cudpp/primitive_plan.c
  cudpp/rand_fill.c
  cudpp/rand_plan.c
  cudpp/real_kinds.c
  cudpp/record.c
  cudpp/sobol_calls.c
  cudpp/whole_kinds.c
  app/alias_app.c
  app/compact_app.c
  app/composed_app.c
  app/directions_app.c
  app/rand_app.c
  app/scan_app.c
  app/scratch.c
  app/sobol_app.c
  app/sort_app.c
  app/stateful_app.c
  app/strands_app.c
  kernel/host/compact.c
  kernel/host/composed.c
  kernel/host/cpu.c
  kernel/host/fill.c
  kernel/host/permutation.c
  kernel/host/scan.c
  kernel/host/sobol.c
  kernel/host/sort.c
  kernel/host/strands.c)
target_link_libraries(cudpp_core PRIVATE OpenMP::OpenMP_C)
file(GLOB cudpp_data ${PROJECT_SOURCE_DIR}/app/data/*.bin)
set_source_files_properties(app/directions_app.c app/strands_app.c PROPERTIES
  COMPILE_DEFINITIONS CUDPP_DATA="${PROJECT_SOURCE_DIR}/app/data" OBJECT_DEPENDS "${cudpp_data}")

cudpp_add_loops(cudpp_loops kernel/host/loops.c kernel/host/permutation_loops.c
  kernel/host/scan_loops.c kernel/host/strand_loops.c)
# GCC would build vectors word by word for MT19937's copies.
set_source_files_properties(kernel/host/strand_loops.c PROPERTIES
  COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

if(CUDPP_CUDA)
  cudpp_add_objects(cudpp_gpu
    kernel/compact.cu
    kernel/cursor.cu
    kernel/directions.cu
    kernel/fill.cu
    kernel/fill_further.cu
    kernel/fill_other.cu
    kernel/gpu.c
    kernel/gpu_stream.c
    kernel/permutation.cu
    kernel/rand_scan.cu
    kernel/scan.cu
    kernel/select.cu
    kernel/shuffle.cu
    kernel/sobol.cu
    kernel/sort.cu
    kernel/sorted.cu
    kernel/strands_fill.cu
    kernel/strands_seek.cu)
  target_include_directories(cudpp_gpu SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  foreach(bytes 1 2 4 8)
    cudpp_add_objects(cudpp_sort${bytes} kernel/sort_keys.cu)
    target_compile_definitions(cudpp_sort${bytes} PRIVATE CUDPP_KEY_BYTES=${bytes})
  endforeach()
endif()

# For cudpp_device.h and cudpp_engine.hpp alone.
add_library(cudpp_headers INTERFACE)
add_library(cudpp::headers ALIAS cudpp_headers)
set_target_properties(cudpp_headers PROPERTIES EXPORT_NAME headers)
target_include_directories(cudpp_headers INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cudpp/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(cudpp SHARED ${cudpp_objects})
add_library(cudpp_static STATIC ${cudpp_objects})
foreach(library cudpp cudpp_static)
  add_library(cudpp::${library} ALIAS ${library})
  target_link_libraries(${library} PUBLIC cudpp_headers)
  target_link_libraries(${library} PRIVATE OpenMP::OpenMP_C Threads::Threads)
  if(CUDPP_CUDA)
    target_link_libraries(${library} PRIVATE $<BUILD_INTERFACE:CUDA::cudart_static> stdc++)
  endif()
  set_target_properties(${library} PROPERTIES OUTPUT_NAME cudpp LINKER_LANGUAGE C)
endforeach()
set_target_properties(cudpp PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_options(cudpp PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
# Unloading would take OpenMP's code from under its waiting threads.
target_link_options(cudpp PRIVATE LINKER:-z,nodelete)
# The kernels' names alone take a megabyte. RelWithDebInfo keeps local symbols, for profilers.
target_link_options(cudpp PRIVATE $<$<CONFIG:Release,MinSizeRel>:LINKER:--discard-all>)
