// Package seal encrypts what the database must not hold in the clear, under one master key.
package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
)

// ErrNoKey reports that the server has no master key.
var ErrNoKey = errors.New("this needs a master key: start every server of this database with the same TOOLCRIB_MASTER_KEY")

// A Box seals and opens. A nil Box has no key, and does neither.
type Box struct {
	aead cipher.AEAD
	mac  []byte
}

// New returns the box for a master key, or nil if that is empty.
func New(master string) *Box {
	if master == "" {
		return nil
	}
	// None of these fails for a key of this length.
	key, _ := hkdf.Key(sha256.New, []byte(master), nil, "toolcrib seal", 32)
	block, _ := aes.NewCipher(key)
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	mac, _ := hkdf.Key(sha256.New, []byte(master), nil, "toolcrib fingerprint", 32)
	return &Box{aead, mac}
}

// Seal encrypts a secret for one purpose, such as the origin that it may be sent to.
func (b *Box) Seal(purpose string, secret []byte) ([]byte, error) {
	if b == nil {
		return nil, ErrNoKey
	}
	return b.aead.Seal(nil, nil, secret, []byte(purpose)), nil
}

// Open decrypts what was sealed with this key and for this purpose.
func (b *Box) Open(purpose string, sealed []byte) ([]byte, error) {
	if b == nil {
		return nil, ErrNoKey
	}
	secret, err := b.aead.Open(nil, nil, sealed, []byte(purpose))
	if err != nil {
		return nil, errors.New("the master key is not the one that this database's secrets were sealed with")
	}
	return secret, nil
}

var passing = New(rand.Text())

// Fingerprint returns a text that is equal for equal data, and lets nobody without the key test a
// guess at it. A nil Box uses a key that lasts as long as the process.
func (b *Box) Fingerprint(data ...[]byte) string {
	if b == nil {
		b = passing
	}
	mac := hmac.New(sha256.New, b.mac)
	for _, part := range data {
		mac.Write(part)
		mac.Write([]byte{0})
	}
	return hex.EncodeToString(mac.Sum(nil)[:16])
}
