export function bench(_o: { yes: boolean; pairs: number; model: string | undefined }): void {}
