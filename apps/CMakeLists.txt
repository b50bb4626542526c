add_compile_definitions(CUDPP_WITH_CUDA=$<BOOL:${CUDPP_CUDA}>)
link_libraries(cudpp m $<$<BOOL:${CUDPP_CUDA}>:CUDA::cudart_static>)

add_executable(cudpp-rand
  rand/catalog.c
  rand/fail.c
  rand/formats.c
  rand/histogram.c
  rand/main.c
  rand/options.c
  rand/parse.c
  rand/png.c
  rand/sink.c
  rand/source.c
  rand/weights.c)
target_link_libraries(cudpp-rand PRIVATE OpenMP::OpenMP_C)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(cudpp-rand PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})
install(TARGETS cudpp-rand)

add_subdirectory(bench)
add_subdirectory(examples)
