evidence: {imports: [firebase-functions, "firebase-functions/*"]}
sets:
  request-objects:
    - {parameter: {index: 0, fields: [data], passed_to: 'require("firebase-functions/*").onCall($$$, $FUNCTION)'}}
    - {parameter: {index: 0, beside: [context, ctx], passed_to: '$_.https.onCall($FUNCTION)'}}
  node-request:
    - parameter: {index: 0, passed_to: '$$$.onRequest($$$, $FUNCTION)'}
