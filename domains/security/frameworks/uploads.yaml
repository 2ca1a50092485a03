# What the sender of an upload chooses, in multer, busboy, formidable, express-fileupload and FormData.
evidence: {imports: [busboy, "@fastify/busboy", connect-busboy, multer, formidable]}
sets:
  upload-names:
    - $<node-request>.(file|files).(originalname|originalFilename)
    - $<node-request>.files.$_.(name|originalname|originalFilename)
    - parameter: {index: 1, fields: [originalname], passed_to: '$$$.diskStorage($FUNCTION)'}
    - {parameter: {index: 2, passed_to: '$_.on("file", $FUNCTION)'}, uses: uploads}
    - {parameter: {index: 2, passed_to: '$_.on("file", $FUNCTION)'}, weak: true}
    - $<formidable-files>.$_.originalFilename
    - $<formidable-files>.$_.$_.originalFilename
    - {pattern: $_.(originalname|originalFilename), weak: true, local: true}
    - {pattern: $<web-request>.formData().get().name, weak: true}
  storage-callback:
    - parameter: {index: 2, passed_to: '$$$.diskStorage($FUNCTION)'}
  formidable:
    - require("formidable")()
    - require("formidable").formidable()
    - new require("formidable").(IncomingForm|Formidable)()
  formidable-files:
    - parameter: {index: 2, passed_to: '$<formidable>.parse($_, $FUNCTION)'}
  upload-types:
    - {pattern: $<web-request>.formData().get().type, weak: true}
    - $<node-request>.(file|files).mimetype
    - {pattern: (file|part|upload|*File).mimetype, weak: true}
  request-input:
    - set: upload-names
    - parameter: {index: 1, passed_to: '$<formidable>.parse($_, $FUNCTION)'}
    - {parameter: {index: 1, passed_to: '(*form*).parse($<node-request>, $FUNCTION)'}, weak: true}
    - {parameter: {index: 1, passed_to: '$_.on("field", $FUNCTION)'}, weak: true}
  upload-checks:
    - $_.(includes|has)($_.(mimetype|mimeType|type))
    - $$$.(*valid*type*|*allowed*|*file*type*|*valid*image*|*valid*upload*|*valid*file*)()
