lockfileVersion: '9.0'

packages:

  leaky-parser@1.1.0:
    resolution: {integrity: sha512-AA==}

  leaky-parser@1.10.0:
    resolution: {integrity: sha512-AA==}
