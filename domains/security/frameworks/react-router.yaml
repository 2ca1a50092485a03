# React Router, and Remix before it.
evidence: {imports: [react-router, "@remix-run/*", "@remix-run/node", "@remix-run/react", "@react-router/dev"]}
shape: true
routes:
  - {exports: [loader], file: '(?:^|/)routes/(.*?)(?:/route)?\.[jt]sx?$', separator: ., method: GET, input: [params]}
  - {exports: [action], file: '(?:^|/)routes/(.*?)(?:/route)?\.[jt]sx?$', separator: ., method: POST, input: [params]}
sets:
  web-request:
    - parameter: {index: 0, exported_as: [loader, action], fields: [request]}
  request-input:
    - parameter: {index: 0, exported_as: [loader, action], fields: [params]}
  browser-location:
    - require("react-router*|@remix-run/react").useLocation()
  browser-input:
    - require("react-router*|@remix-run/react").useSearchParams()
    - {pattern: 'require("react-router*|@remix-run/react").useParams()', local: true}
  redirect-sinks:
    - require("@remix-run/*|react-router*").(redirect|redirectDocument)($URL)
