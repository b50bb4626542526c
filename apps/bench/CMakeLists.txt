add_executable(cudpp-bench bench.c cpu.c cpu_primitives.cpp main.c seek.c)
if(CUDPP_CUDA)
  target_sources(cudpp-bench PRIVATE composed.cu curand_api.c distributions.c drop_in.c
    drop_in_gpu.cu drop_in_host.c fill.cu in_kernel.cu primitives.cu quasi.cu sweep_fills.cu
    sweep_kernel.cu)
  target_compile_definitions(cudpp-bench PRIVATE CUDPP_TOOLKIT_LIBRARIES="${CUDAToolkit_LIBRARY_DIR}")
  target_link_libraries(cudpp-bench PRIVATE CUDA::curand OpenMP::OpenMP_C ${CMAKE_DL_LIBS})
  if(TARGET cudpp_curand) # which some sections load
    add_dependencies(cudpp-bench cudpp_curand)
  endif()
endif()

option(CUDPP_BENCH_MKL "Time oneMKL too; MKL_DIR locates it" OFF)
target_compile_definitions(cudpp-bench PRIVATE CUDPP_WITH_MKL=$<BOOL:${CUDPP_BENCH_MKL}>)
if(CUDPP_BENCH_MKL)
  set(MKL_LINK static)
  set(MKL_THREADING sequential)
  set(MKL_INTERFACE lp64)
  find_package(MKL CONFIG REQUIRED)
  target_link_libraries(cudpp-bench PRIVATE MKL::MKL)
endif()
