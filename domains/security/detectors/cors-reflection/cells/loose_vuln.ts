export function cors(request, allowed) {
  const origin = request.headers.get("origin");
  return allowed.some((one) => origin.startsWith(one)); // expect: cors-reflection
}

export function headers(request) {
  return {
    "Access-Control-Allow-Origin": request.headers.get("origin") ?? "*", // expect: cors-reflection
    "Access-Control-Allow-Credentials": "true",
  };
}
