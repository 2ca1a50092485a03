# The classes of the security domain, and where they stand in two outside lists.
# `prevent bench` reads this file to say what no detector or cell covers.
# The mapping is model-labelled.
version: 1

classes:
  - {id: S1, name: authentication and sessions, cwe: [287, 306, 307, 347, 384, 613, 614, 640, 1004, 1188, 1275], asvs: [V6, V7, V9]}
  - {id: S2, name: authorization and ownership, cwe: [284, 285, 639, 862, 863, 915], asvs: [V8]}
  - {id: S3, name: races and replay, cwe: [294, 362, 367], asvs: [V2, V15]}
  - {id: S4, name: injection, cwe: [77, 78, 79, 88, 89, 94, 95, 116, 502, 915, 943, 1321], asvs: [V1, V3, V15]}
  - {id: S5, name: request forgery and redirects, cwe: [601, 918], asvs: [V1, V3]}
  - {id: S6, name: files and paths, cwe: [22, 23, 59, 73, 434], asvs: [V5]}
  - {id: S7, name: secrets and cryptography, cwe: [200, 208, 295, 321, 327, 328, 330, 338, 798], asvs: [V11, V12, V13]}
  - {id: S8, name: "OAuth, CSRF and webhooks", cwe: [345, 346, 352, 942, 1385], asvs: [V3, V4, V10]}
  - {id: S9, name: "complete mediation, self-dealing", cwe: [638, 840, 841], asvs: [V2, V8]}
  - {id: S10, name: validation and resource limits, cwe: [20, 400, 730, 770, 1333], asvs: [V1, V2]}
  - {id: S11, name: dependencies and headers, cwe: [693, 1021, 1395], asvs: [V3, V15]}

# MITRE's 2025 CWE Top 25, by rank. `outside` says why an entry is not ours to find.
top25:
  - {cwe: 79, name: cross-site scripting}
  - {cwe: 89, name: SQL injection}
  - {cwe: 352, name: cross-site request forgery}
  - {cwe: 862, name: missing authorization}
  - {cwe: 787, name: out-of-bounds write, outside: memory safety}
  - {cwe: 22, name: path traversal}
  - {cwe: 416, name: use after free, outside: memory safety}
  - {cwe: 125, name: out-of-bounds read, outside: memory safety}
  - {cwe: 78, name: OS command injection}
  - {cwe: 94, name: code injection}
  - {cwe: 120, name: buffer overflow, outside: memory safety}
  - {cwe: 434, name: unrestricted upload}
  - {cwe: 476, name: null pointer dereference, outside: memory safety}
  - {cwe: 121, name: stack buffer overflow, outside: memory safety}
  - {cwe: 502, name: deserialization of untrusted data}
  - {cwe: 122, name: heap buffer overflow, outside: memory safety}
  - {cwe: 863, name: incorrect authorization}
  - {cwe: 20, name: improper input validation}
  - {cwe: 284, name: improper access control}
  - {cwe: 200, name: exposure of sensitive information}
  - {cwe: 306, name: missing authentication}
  - {cwe: 918, name: server-side request forgery}
  - {cwe: 77, name: command injection}
  - {cwe: 639, name: authorization bypass through a user's key}
  - {cwe: 770, name: allocation without limits}

# The chapters of OWASP ASVS 5.0.
asvs:
  - {id: V1, name: Encoding and Sanitization}
  - {id: V2, name: Validation and Business Logic}
  - {id: V3, name: Web Frontend Security}
  - {id: V4, name: API and Web Service}
  - {id: V5, name: File Handling}
  - {id: V6, name: Authentication}
  - {id: V7, name: Session Management}
  - {id: V8, name: Authorization}
  - {id: V9, name: Self-contained Tokens}
  - {id: V10, name: OAuth and OIDC}
  - {id: V11, name: Cryptography}
  - {id: V12, name: Secure Communication}
  - {id: V13, name: Configuration}
  - {id: V14, name: Data Protection}
  - {id: V15, name: Secure Coding and Architecture}
  - {id: V16, name: Security Logging and Error Handling}
  - {id: V17, name: WebRTC}
