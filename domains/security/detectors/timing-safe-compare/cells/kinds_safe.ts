import { FieldType } from "./fields";

export const isSigned = (field) => field.type === FieldType.SIGNATURE;
export const isKnown = (client, given: string) => client.hashedSecret === hash(given);
