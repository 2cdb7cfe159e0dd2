# Writes to OUTPUT a C++ initializer, {"name", "text"sv}, for each of the FILES below FOLDER.

list(JOIN FILES "\\n" index)
set(table "{\"\", \"${index}\"sv},\n")
foreach(name IN LISTS FILES)
  file(READ ${FOLDER}/${name} text)
  string(APPEND table "{\"${name}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "${table}")
