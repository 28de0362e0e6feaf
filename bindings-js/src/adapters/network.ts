import { CallbackError } from "../errors.js";

/** OpenSSL's codes for a certificate that either side refuses or cannot read. Trying again cures none of them. */
const BAD_CERTIFICATE = /CERT|UNABLE_TO_VERIFY|UNKNOWN_CA|INVALID_CA|INVALID_PURPOSE|^ERR_OSSL_/;

/** A failure to get a response, with its class. `fetch` puts the system's error in `cause`. */
export function connectionError(thrown: unknown): CallbackError {
  const error = thrown as { code?: unknown; cause?: { code?: unknown } } | undefined;
  const code = String(error?.cause?.code ?? error?.code);
  return new CallbackError(BAD_CERTIFICATE.test(code) ? "credentials" : "transport", { cause: thrown });
}

/** Whatever goes wrong while getting credentials, there are none, unless it says otherwise itself. */
export async function withCredentials<T>(get: () => T | PromiseLike<T>): Promise<T> {
  try {
    return await get();
  } catch (cause) {
    throw cause instanceof CallbackError ? cause : new CallbackError("credentials", { cause });
  }
}

/** Keeps the path in a server's address, which a proxy such as Rancher's has. */
export function address(server: string | URL, path: string): URL {
  return new URL(String(server).replace(/\/+$/, "") + path);
}
