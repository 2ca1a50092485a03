export class SessionGuard {
  canActivate(context) {
    const request = context.switchToHttp().getRequest();
    return request.url.endsWith(".css") || Boolean(request.user); // expect: loose-exemption
  }
}
