add_executable(example-epoch epoch.c)
add_executable(example-option option.c)

if(CUDPP_CUDA)
  add_executable(example-pi pi.cu)
endif()

find_package(MPI COMPONENTS C QUIET)
if(MPI_C_FOUND)
  add_executable(example-mpi mpi_slices.c)
  target_link_libraries(example-mpi PRIVATE MPI::MPI_C)
endif()
