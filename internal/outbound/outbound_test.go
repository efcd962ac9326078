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
		false: "169.254.169.254 ::ffff:169.254.0.1 64:ff9b::a9fe:a9fe fe80::1%eth0 fd00:ec2::254 fd00:ec2::254%eth0 100.100.100.200 0.0.0.0 224.0.0.1",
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

func TestCheckPublic(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "1.1.1.1 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808",
		false: "127.0.0.1 127.9.9.9 ::1 :: 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 198.18.0.1 203.0.113.9 240.0.0.1 " +
			"255.255.255.255 169.254.169.254 168.63.129.16 fd12::1 fec0::1 fe80::1%eth0 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::7f00:1 2002:7f00:1:: 2001::1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if err := CheckPublic(netip.MustParseAddr(address)); (err == nil) != want {
				t.Errorf("%s: got %v", address, err)
			}
		}
	}
}
