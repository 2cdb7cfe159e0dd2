ingot_library(ingot_support support unistring)
ingot_library(ingot_ir ir ingot_support)
ingot_library(ingot_reader reader ingot_support)

ingot_library(ingot_lox lox ingot_ir)
ingot_library(ingot_scheme scheme ingot_ir ingot_reader)

ingot_library(ingot_languages . ingot_lox ingot_scheme)
