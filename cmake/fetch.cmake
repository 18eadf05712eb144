# Fetching a library's source. FetchContent would end a failed download with its own trace, and
# leave no chance to say what to install instead.

# ortona_fetch(KEY TITLE name URL url SHA256 hash APT name CONDA name BREW name)
# sets KEY_SOURCE to the unpacked archive. ORTONA_KEY_URL and ORTONA_KEY_SHA256 override it.
function(ortona_fetch key)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "TITLE;URL;SHA256;APT;CONDA;BREW" "")
  foreach(field URL SHA256)
    if(ORTONA_${key}_${field})
      set(library_${field} "${ORTONA_${key}_${field}}")
    endif()
  endforeach()
  string(TOLOWER "${library_SHA256}" library_SHA256)
  string(TOLOWER ${key} name)
  set(folder ${PROJECT_BINARY_DIR}/_deps/${name})

  if(ORTONA_LIBRARIES STREQUAL "installed")
    _ortona_missing("ORTONA_LIBRARIES=installed forbids fetching it")
  endif()
  if(NOT EXISTS ${folder}/${library_SHA256}.unpacked)
    _ortona_download(${folder})
  endif()
  file(GLOB source ${folder}/source/*)
  set(${key}_SOURCE ${source} PARENT_SCOPE)
endfunction()

# These two read the `library_` variables of their caller.
function(_ortona_download folder)
  message(STATUS "Fetching ${library_TITLE} from ${library_URL}")
  file(REMOVE_RECURSE ${folder})
  file(DOWNLOAD "${library_URL}" ${folder}/archive STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 30)
  list(POP_FRONT status failed reason)
  if(failed)
    _ortona_missing("${library_URL} could not be fetched: ${reason}")
  endif()
  file(SHA256 ${folder}/archive hash)
  if(NOT hash STREQUAL library_SHA256)
    _ortona_missing("${library_URL} has the SHA-256 ${hash}, not ${library_SHA256}")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${folder}/archive DESTINATION ${folder}/source)
  file(TOUCH ${folder}/${hash}.unpacked)
endfunction()

function(_ortona_missing reason)
  message(FATAL_ERROR
    " Ortona needs ${library_TITLE}, and ${reason}.\n"
    " Install it, and build again:\n"
    "   Debian, Ubuntu:  sudo apt-get install ${library_APT}\n"
    "   conda:           conda install -c conda-forge ${library_CONDA}\n"
    "   Homebrew:        brew install ${library_BREW}\n"
  )
endfunction()
