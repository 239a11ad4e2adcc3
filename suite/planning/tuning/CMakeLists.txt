conform_library(tuning
  SOURCES card_names.c device_database.c device_parameters.c identity.c identity_answers.c
    identity_choice.c kernel_names.c kernels.c tuning_database.c tuning_files.c tuning_json.c
    tuning_releases.c tuning_sets.c
  USES conform_routines conform_formats conform_disguise_answers)
