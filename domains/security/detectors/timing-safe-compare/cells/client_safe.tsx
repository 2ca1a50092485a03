"use client";

export const Row = ({ apiKey, selected }) => <li hidden={apiKey === selected} />;
