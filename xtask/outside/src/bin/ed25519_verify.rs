fn main() {
    outside::ed25519_verify();
}
