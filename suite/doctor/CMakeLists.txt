add_library(conform_doctor INTERFACE)
