export const signing = "whsec_cttHM01kM2pL9NRt9ZusaD2WjojqmkI4";
