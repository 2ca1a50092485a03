export const transport = new StreamableHTTPServerTransport({ enableDnsRebindingProtection: false }); // expect: unsafe-setting
