import { inject } from "@angular/core";
import { ActivatedRoute } from "@angular/router";

class Login {
  private other = inject(ActivatedRoute);
  constructor(private route: ActivatedRoute) {}
  done() {
    window.location.href = this.route.snapshot.queryParams.next; // expect: open-redirect
    window.location.href = this.other.snapshot.queryParamMap.get("next"); // expect: open-redirect
  }
}
