package quic

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"crypto/x509"
	"encoding/base32"
	"errors"
	"strings"
)

// An invitation lets each side know the other. Guests make their key from its secret, and check the
// host's against its fingerprint, so a guest can't pose as the host. TLS does the rest.
type invitation struct{ fingerprint, secret [16]byte }

func alphabet() *base32.Encoding { return base32.StdEncoding.WithPadding(base32.NoPadding) }

func (i invitation) String() string {
	return strings.ToLower(alphabet().EncodeToString(append(i.fingerprint[:], i.secret[:]...)))
}

// parseInvitation forgives the spaces and capitals that a chat window may add.
func parseInvitation(text string) (invitation, error) {
	data, err := alphabet().DecodeString(strings.ToUpper(strings.TrimSpace(text)))
	if err != nil || len(data) != 32 {
		return invitation{}, errors.New("an invitation is 52 letters and digits; copy all of it from the host")
	}
	return invitation{[16]byte(data), [16]byte(data[16:])}, nil
}

func (i invitation) guestKey() ed25519.PrivateKey {
	seed := sha256.Sum256(i.secret[:])
	return ed25519.NewKeyFromSeed(seed[:])
}

func fingerprint(key ed25519.PublicKey) [16]byte {
	sum := sha256.Sum256(key)
	return [16]byte(sum[:])
}

func publicOf(key ed25519.PrivateKey) ed25519.PublicKey { return key.Public().(ed25519.PublicKey) }

// newInvitation returns one that has never been made before, and the host's key.
func newInvitation() (invitation, ed25519.PrivateKey) {
	var i invitation
	seed := make([]byte, ed25519.SeedSize)
	rand.Read(seed)
	rand.Read(i.secret[:])
	key := ed25519.NewKeyFromSeed(seed)
	i.fingerprint = fingerprint(publicOf(key))
	return i, key
}

var errOtherKey = errors.New("the invitation is not this host's; ask for it again")

// tlsConfig proves that this side has a key, and accepts only a peer whose own has the fingerprint.
func tlsConfig(key ed25519.PrivateKey, peer [16]byte) (*tls.Config, error) {
	certificate, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, key.Public(), key)
	return &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
		NextProtos:   []string{"throng"},
		MinVersion:   tls.VersionTLS13,
		ClientAuth:   tls.RequireAnyClientCert,
		// No authority vouches for either side, so VerifyConnection stands in for the usual check.
		InsecureSkipVerify:     true,
		SessionTicketsDisabled: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			public, _ := state.PeerCertificates[0].PublicKey.(ed25519.PublicKey)
			if got := fingerprint(public); public == nil || subtle.ConstantTimeCompare(got[:], peer[:]) != 1 {
				return errOtherKey
			}
			return nil
		},
	}, err
}
