// These are apart from the receipts' schemas, which a plugin would otherwise load in every repository.
export const RECEIPT_FILES = {
  shared: ".agent/amk-receipt.json",
  private: ".agent/amk-receipt.local.json",
} as const;
