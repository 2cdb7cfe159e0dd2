ingot_library(ingot_support support)
ingot_library(ingot_ir ir ingot_support)
