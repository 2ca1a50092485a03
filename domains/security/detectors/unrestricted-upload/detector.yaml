id: unrestricted-upload
title: An upload keeps the type that its sender chose
severity: high
class: S6
cwe: [434, 79]
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE decides the type of a stored file, so an upload can be a page that runs scripts on this site
resolution: Compare the extension or the type with a fixed list, or name the file yourself and serve it as an attachment.
rule:
  flow:
    sources:
      - set: upload-names
      - set: upload-types
    sinks:
      - unless_follows: upload-checks
        any:
          - $<fs>.(writeFile|writeFileSync|createWriteStream|outputFile)($PATH)
          - $<fs>.(rename|renameSync|copyFile|move)($_, $PATH)
          - $_.mv($PATH)
          - Bun.write($PATH)
          - $<storage-callback>($_, $PATH)
          - 'new PutObjectCommand({ContentType: $TYPE})'
          - '$_.(putObject|upload)({ContentType: $TYPE})'
          - $_.(set|header|setHeader)("content-type*", $TYPE)
    sanitizers: [set: inert]
    guards:
      - set: allowlists
      - $X.endsWith(".*")
