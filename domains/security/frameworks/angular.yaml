evidence: {imports: ["@angular/router"]}
sets:
  activated-route:
    - parameter: {typed: [ActivatedRoute]}
    - inject(ActivatedRoute)
  browser-input:
    - $<activated-route>.snapshot.(queryParams|queryParamMap|fragment)
    - parameter: {index: 0, passed_to: '$<activated-route>.(queryParams|queryParamMap|fragment).subscribe($FUNCTION)'}
