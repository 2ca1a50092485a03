export default { define: { VERSION: JSON.stringify(process.env.npm_package_version), "process.env": {} } };
