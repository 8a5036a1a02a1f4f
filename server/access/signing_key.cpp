#include "server/access/signing_key.hpp"

#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <openssl/sha.h>

#include <array>
#include <utility>

#include "server/secrets.hpp"

namespace gamekeeper {
namespace {

template <auto Free, class T>
auto owned(T* pointer) {
  return std::unique_ptr<T, decltype(Free)>(pointer, Free);
}

const unsigned char* bytesOf(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }

/// Null unless the block is a sound public key or certificate.
EVP_PKEY* keyInBlock(std::string_view label, const unsigned char* der, long size) {
  if (label == PEM_STRING_PUBLIC) return d2i_PUBKEY(nullptr, &der, size);
  if (label == PEM_STRING_RSA_PUBLIC) return d2i_PublicKey(EVP_PKEY_RSA, nullptr, &der, size);
  if (label != PEM_STRING_X509) return nullptr;
  const auto certificate = owned<X509_free>(d2i_X509(nullptr, &der, size));
  return certificate ? X509_get_pubkey(certificate.get()) : nullptr;
}

/// Empty for a kind of key that is not supported.
std::string_view algorithmOf(const EVP_PKEY* key) {
  if (EVP_PKEY_is_a(key, "RSA")) return EVP_PKEY_get_bits(key) >= fewestRsaBits ? "RS256" : "";
  if (EVP_PKEY_is_a(key, "ED25519")) return "EdDSA";
  std::array<char, 64> curve{};
  EVP_PKEY_get_group_name(key, curve.data(), curve.size(), nullptr);
  return std::string_view(curve.data()) == SN_X9_62_prime256v1 ? "ES256" : "";
}

/// A JWT has ECDSA's two numbers side by side, and OpenSSL takes them in DER.
std::string ecdsaInDer(std::string_view signature) {
  constexpr std::size_t half = 32;
  const auto pair = owned<ECDSA_SIG_free>(ECDSA_SIG_new());
  if (!pair || signature.size() != 2 * half) return {};
  ECDSA_SIG_set0(pair.get(), BN_bin2bn(bytesOf(signature), half, nullptr),
                 BN_bin2bn(bytesOf(signature) + half, half, nullptr));
  std::array<unsigned char, 3 * half> der{};
  unsigned char* end = der.data();
  i2d_ECDSA_SIG(pair.get(), &end);
  return {der.data(), end};
}

}  // namespace

Result<SigningKey> SigningKey::fromSecret(std::string secret) {
  if (secret.size() < shortestJwtSecretBytes) {
    return failure("bad_key",
                   "--jwt-secret is too short to be safe; use {} bytes or more, as from `openssl rand -hex 32`",
                   shortestJwtSecretBytes);
  }
  if (secret.contains("-----BEGIN"))
    return failure("bad_key", "--jwt-secret holds a PEM key; give a public key with --jwt-public-key");
  SigningKey key;
  key.algorithm_ = "HS256";
  key.secret_ = std::move(secret);
  return key;
}

Result<std::vector<SigningKey>> SigningKey::fromPem(std::string_view pem) {
  const auto text = owned<BIO_free>(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())));
  std::vector<SigningKey> keys;
  for (auto at = pem.find("-----BEGIN"); at != std::string_view::npos; at = pem.find("-----BEGIN", at + 1)) {
    char* label = nullptr;
    char* headers = nullptr;
    unsigned char* der = nullptr;
    long size = 0;
    SigningKey& key = keys.emplace_back();
    if (PEM_read_bio(text.get(), &label, &headers, &der, &size))
      key.public_.reset(keyInBlock(label, der, size), EVP_PKEY_free);
    OPENSSL_free(label);
    OPENSSL_free(headers);
    OPENSSL_free(der);
    if (!key.public_) {
      return failure("bad_key",
                     "--jwt-public-key: block {} is not a public key or a certificate; if it is a private key, get "
                     "the public one with `openssl pkey -in FILE -pubout`",
                     keys.size());
    }
    key.algorithm_ = algorithmOf(key.public_.get());
    if (key.algorithm_.empty()) {
      return failure("bad_key",
                     "--jwt-public-key: key {} is not supported; use RSA of {} bits or more, P-256 or Ed25519",
                     keys.size(), fewestRsaBits);
    }
  }
  if (keys.empty()) return failure("bad_key", "--jwt-public-key is not PEM; it should have -----BEGIN PUBLIC KEY-----");
  return keys;
}

bool SigningKey::verifies(std::string_view message, std::string_view signature) const {
  if (!public_) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> right{};
    return HMAC(EVP_sha256(), secret_.data(), static_cast<int>(secret_.size()), bytesOf(message), message.size(),
                right.data(), nullptr) != nullptr &&
           sameSecret(signature, std::string(right.begin(), right.end()));
  }
  const std::string given = algorithm_ == "ES256" ? ecdsaInDer(signature) : std::string(signature);
  const EVP_MD* digest = algorithm_ == "EdDSA" ? nullptr : EVP_sha256();
  const auto context = owned<EVP_MD_CTX_free>(EVP_MD_CTX_new());
  const bool good =
      context && EVP_DigestVerifyInit(context.get(), nullptr, digest, nullptr, public_.get()) == 1 &&
      EVP_DigestVerify(context.get(), bytesOf(given), given.size(), bytesOf(message), message.size()) == 1;
  ERR_clear_error();
  return good;
}

}  // namespace gamekeeper
