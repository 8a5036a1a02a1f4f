# Run with -DROOT=folder -DFILES=a|b -DOUTPUT=file.cpp -P: writes the definition of embeddedFiles().

string(REPLACE "|" ";" files "${FILES}")
set(entries "")
foreach(path IN LISTS files)
  file(READ ${ROOT}/${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${path}\", \"${escaped}\"s},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"server/embedded.hpp\"

std::map<std::string, std::string> gamekeeper::embeddedFiles() {
  using namespace std::string_literals;
  return {
${entries}  };
}
")
