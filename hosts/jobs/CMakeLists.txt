find_package(TBB REQUIRED)

add_library(greenroom_jobs STATIC thread_pool.cpp)
greenroom_configure(greenroom_jobs)
target_include_directories(greenroom_jobs PUBLIC ${PROJECT_SOURCE_DIR}/hosts)
target_link_libraries(greenroom_jobs PUBLIC greenroom PRIVATE TBB::tbb)
