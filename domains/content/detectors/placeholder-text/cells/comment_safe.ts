// TODO: read this from the settings
export const limit = 10;
