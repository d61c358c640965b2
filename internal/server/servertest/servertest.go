// Package servertest helps tests and benchmarks call a function as Crossplane does.
package servertest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"os"
	"path/filepath"
	"time"
)

// MutualTLS fills dir, for --tls-certs-dir, with a certificate for localhost that
// is its own authority. It returns the settings of a client that has the same.
func MutualTLS(dir string) (*tls.Config, error) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		return nil, err
	}
	self := &x509.Certificate{DNSNames: []string{"localhost"}, NotAfter: time.Now().AddDate(0, 0, 1)}
	certificate, certificateErr := x509.CreateCertificate(rand.Reader, self, self, public, private)
	key, keyErr := x509.MarshalPKCS8PrivateKey(private)
	write := func(name, kind string, der []byte) error {
		return os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600)
	}
	parsed, parseErr := x509.ParseCertificate(certificate)
	if err := errors.Join(certificateErr, keyErr, parseErr,
		write("ca.crt", "CERTIFICATE", certificate),
		write("tls.crt", "CERTIFICATE", certificate),
		write("tls.key", "PRIVATE KEY", key),
	); err != nil {
		return nil, err
	}

	client := &tls.Config{
		ServerName:   "localhost",
		RootCAs:      x509.NewCertPool(),
		Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}},
	}
	client.RootCAs.AddCert(parsed)
	return client, nil
}
