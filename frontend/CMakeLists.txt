ingot_library(ingot_support support unistring)
ingot_library(ingot_ir ir ingot_support)
