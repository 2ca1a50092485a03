evidence: {imports: [next, next/*]}
shape: true
routes:
  - {exports: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS], file: '^(?:(?:.*/)?src/|(?:.*?/)??)app/(.*?)/?route\.[jt]sx?$'}
  - {exports: [default], file: '(?:^|/)pages/(api/.*)\.[jt]sx?$', method: ALL}
  - {exports: [getServerSideProps], file: '(?:^|/)pages/(.*)\.[jt]sx?$', kind: page, method: GET, input: [query, params]}
  - {directive: use server, kind: action, method: POST, input: ["*"]}
hooks:
  - {files: [middleware, src/middleware, proxy, src/proxy], exports: [middleware, proxy, default]}
sets:
  node-request:
    - {parameter: {index: 0, handles: nextjs}, files: ["**/pages/api/**"]}
    - parameter: {typed: [NextApiRequest, VercelRequest]}
  response:
    - {parameter: {index: 1, handles: nextjs}, files: ["**/pages/api/**"]}
    - parameter: {typed: [NextApiResponse]}
  web-request:
    - parameter: {index: 0, fields: [req, request], handles: nextjs}
    - parameter: {index: 0, exported_as: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS]}
    - {parameter: {index: 0, exported_as: [middleware, proxy]}, files: ["**/{middleware,proxy}.[jt]s"]}
    - parameter: {typed: [NextRequest]}
    - parameter: {index: 0, handles: nextjs}
  request-url:
    - $<web-request>.nextUrl
  request-input:
    - parameter: {exported_as: [GET, POST, PUT, PATCH, DELETE], fields: [params, searchParams]}
    - {parameter: {exported_as: [default, generateMetadata], fields: [searchParams]}, files: ["**/app/**/{page,layout}.*"]}
    - parameter: {exported_as: [default, generateMetadata], fields: [params]}
      files: ["**/app/**/{page,layout}.*"]
      doubt: $X is a segment of a page's path, in which a slash stays encoded
    - require("next/headers").cookies().get()
  encoded-segments:
    - {parameter: {exported_as: [default, generateMetadata], fields: [params]}, files: ["**/app/**/{page,layout}.*"]}
    - require("next/navigation").useParams()
  request-headers:
    - require("next/headers").headers()
  browser-input:
    - require("next/navigation").useSearchParams()
    - {pattern: 'require("next/navigation").useParams()', local: true}
    - require("next/router").useRouter().query
    - require("next/router").query
  redirect-sinks:
    - require("next/navigation").(redirect|permanentRedirect)($URL)
    - require("next/navigation|next/router").useRouter().(push|replace)($URL)
    - require("next/router").(push|replace)($URL)
  exits:
    - require("next/navigation").(notFound|redirect|permanentRedirect|forbidden|unauthorized)()
