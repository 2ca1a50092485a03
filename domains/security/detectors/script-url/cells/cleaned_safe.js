import { sanitizeUrl } from "@braintree/sanitize-url";

window.open(sanitizeUrl(location.hash.slice(1)));
