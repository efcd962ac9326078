package outbound

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	for want, addresses := range map[bool]string{
		true:  "127.0.0.1 ::1 10.1.2.3 192.168.0.1 fd12::1 203.0.113.9",
		false: "169.254.169.254 ::ffff:169.254.0.1 64:ff9b::a9fe:a9fe fe80::1%eth0 fd00:ec2::254 100.100.100.200 0.0.0.0 224.0.0.1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if err := Check(netip.MustParseAddr(address)); (err == nil) != want {
				t.Errorf("%s: got %v", address, err)
			}
		}
	}
}

func TestTheDialledAddressIsChecked(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the server was reached") }))
	defer server.Close()
	client := http.Client{Transport: Transport(func(netip.Addr) error { return ErrRefused })}
	if _, err := client.Get(server.URL); !errors.Is(err, ErrRefused) { //nolint:bodyclose // there is no reply
		t.Errorf("got %v", err)
	}
}
