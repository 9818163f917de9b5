/** The most that one document in an archive may unpack to. Past it, it is taken for a decompression bomb. */
export const MAX_MEMBER_BYTES: number = 64 * 1024 * 1024

/** The most that the header fields of one record, part or response may take. */
export const MAX_HEADER_BYTES: number = 1024 * 1024
