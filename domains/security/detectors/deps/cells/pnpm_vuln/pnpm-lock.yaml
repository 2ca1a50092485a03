lockfileVersion: '9.0'

packages:

  leaky-parser@1.9.0: # expect: deps
    resolution: {integrity: sha512-AA==}
