// Package outbound is the one door through which the server reaches an address that came from a
// request. It judges the address that is dialled, so neither DNS nor a redirect gets around it.
package outbound

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"syscall"
	"time"
)

// ErrRefused reports an address that may not be reached.
var ErrRefused = errors.New("address refused")

// metadata are the clouds' credential services that lie outside the link-local ranges.
var metadata = []netip.Addr{
	netip.MustParseAddr("100.100.100.200"), netip.MustParseAddr("168.63.129.16"), netip.MustParseAddr("192.0.0.192"),
	netip.MustParseAddr("fd00:ec2::254"), netip.MustParseAddr("fd00:ec2::23"), netip.MustParseAddr("fd20:ce::254"),
}

var nat64 = netip.MustParsePrefix("64:ff9b::/96")

// Check refuses link-local, multicast and metadata addresses. Private ones pass, since an admin's
// own services are the main use.
func Check(addr netip.Addr) error {
	if addr = addr.Unmap().WithZone(""); nat64.Contains(addr) {
		addr = netip.AddrFrom4([4]byte(addr.AsSlice()[12:]))
	}
	if !addr.IsGlobalUnicast() && !addr.IsLoopback() || slices.Contains(metadata, addr) {
		return fmt.Errorf("%w: %v is link-local or a metadata service", ErrRefused, addr)
	}
	return nil
}

// Transport dials only the addresses that check passes. It uses no proxy, which would do its own dialling.
func Transport(check func(netip.Addr) error) *http.Transport {
	dialer := &net.Dialer{Timeout: 10 * time.Second, Control: func(_, address string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return check(to.Addr())
	}}
	return &http.Transport{DialContext: dialer.DialContext, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 128, IdleConnTimeout: time.Minute}
}
