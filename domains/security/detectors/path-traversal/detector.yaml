id: path-traversal
title: Outside data chooses a file
severity: high
class: S6
cwe: [22, 23, 73]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
yields_to: [archive-extraction]
message: $SOURCE chooses a file, and ../ leads out of the folder
resolution: Resolve the path and check that it starts with the folder and a separator, or keep only path.basename of it.
rule:
  flow:
    trusts_admins: true
    sources:
      - set: request-data
      - {set: tool-input, weak: true}
      - set: route-arguments
      # On a server, a name that was stored or handed in, and is put after a folder.
      - unproven: true
        application: true
        within: (/|^resolve:)$
        field: ["*fileName", "*filePath", "*relativePath", "*folderName", "*originalName", key, path, slug]
        files: ["**/{server,backend,api}/**/*.{js,ts}"]
      # A library that keeps records in files, under a key that its caller takes from anywhere.
      - {unproven: true, application: false, within: (/|^resolve:)$, field: [key, id, "*Id", slug, linkpath]}
      # Decoding brings back the dot segments that an earlier step could not see.
      - weak: true
        any:
          - (decodeURI|decodeURIComponent|unescape)($<path>.normalize($<request-path>))
          - {pattern: (decodeURI|decodeURIComponent|unescape)($<request-path>), follows: dot-tests}
    sinks: [set: read-sinks, set: write-sinks]
    sanitizers:
      - set: path-safe
      - set: service-addresses
      - {pattern: $_.originalname, doubt: "multer takes the folders off $X, unless it is set to preserve them"}
    guards: [set: path-checks]
