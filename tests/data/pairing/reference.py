"""Prints bn_reference.json: hashing, encodings and BLS on the BN curves, in plain affine arithmetic.

It shares nothing with the library. Run it from the root of the repository.
"""

import hashlib
import hmac
import json

CURVES = json.load(open("generator/params/curves.json"))["pairing"]


def field(p, degree):
    """Fp, or Fp2 with i^2 = -1. An element of Fp has b = 0."""

    class Element:
        order = p**degree

        def __init__(self, a, b=0):
            self.a, self.b = a % p, b % p

        def __add__(self, o):
            return Element(self.a + o.a, self.b + o.b)

        def __neg__(self):
            return Element(-self.a, -self.b)

        def __sub__(self, o):
            return self + -o

        def __mul__(self, o):
            return Element(self.a * o.a - self.b * o.b, self.a * o.b + self.b * o.a)

        def __truediv__(self, o):
            inverse = pow(o.a**2 + o.b**2, -1, p) if o != Element(0) else 0
            return self * Element(o.a * inverse, -o.b * inverse)

        def __eq__(self, o):
            return (self.a, self.b) == (o.a, o.b)

        def __pow__(self, e):
            result = Element(1)
            for bit in bin(e)[2:]:
                result = result * result * (self if bit == "1" else Element(1))
            return result

        def is_square(self):
            return self ** (self.order // 2) != Element(-1)

        def sqrt(self):
            guess = self ** ((p + 1) // 4)
            alpha = self ** ((p - 1) // 2)
            factors = [Element(1), Element(0, 1), (alpha + Element(1)) ** ((p - 1) // 2)]
            return next(root for root in (guess * f for f in factors) if root * root == self)

        def sign(self):
            return (self.a or self.b) & 1

        def parts(self):
            return [self.b, self.a][2 - degree :]

    return Element


def add(P, Q):
    if P is None or Q is None:
        return P or Q
    (x1, y1), (x2, y2) = P, Q
    if x1 == x2 and y1 == -y2:
        return None
    slope = (x1 * x1 + x1 * x1 + x1 * x1) / (y1 + y1) if x1 == x2 else (y2 - y1) / (x2 - x1)
    x3 = slope * slope - x1 - x2
    return x3, slope * (x1 - x3) - y1


def multiply(k, P):
    result = None
    for bit in bin(abs(k))[2:]:
        result = add(add(result, result), P if bit == "1" else None)
    return (result[0], -result[1]) if k < 0 else result


def expand(hash_name, message, tag, length):
    def digest(data):
        return hashlib.new(hash_name, data).digest()

    tag += bytes([len(tag)])
    first = digest(bytes(hashlib.new(hash_name).block_size) + message + length.to_bytes(2, "big") + b"\0" + tag)
    blocks = [bytes(len(first))]
    while (len(blocks) - 1) * len(first) < length:
        blocks.append(digest(bytes(a ^ b for a, b in zip(first, blocks[-1])) + bytes([len(blocks)]) + tag))
    return b"".join(blocks[1:])[:length]


def key_from_seed(seed, r):
    length = -(-3 * r.bit_length() // 16)
    key = hmac.digest(hashlib.sha256(b"BLS-SIG-KEYGEN-SALT-").digest(), seed + b"\0", "sha256")
    blocks = [b""]
    while 32 * (len(blocks) - 1) < length:
        blocks.append(hmac.digest(key, blocks[-1] + length.to_bytes(2, "big") + bytes([len(blocks)]), "sha256"))
    return int.from_bytes(b"".join(blocks)[:length], "big") % r


class Group:
    def __init__(self, name, degree):
        curve = CURVES[name]
        self.p, self.x, self.degree = int(curve["p"], 16), int(curve["x"], 16), degree
        self.F = F = field(self.p, degree)

        def element(value):
            return F(*(int(part, 16) for part in ([value] if isinstance(value, str) else value)))

        self.b, self.xi = element(curve["b" if degree == 1 else "b_twist"]), element(curve["xi"])
        self.generator = tuple(element(curve[f"g{degree}"][axis]) for axis in "xy")
        self.hash_name, self.security = ("sha384", 192) if name == "bn638" else ("sha256", 128)
        prefix = "BN254" if name == "alt_bn128" else "BN254N" if name == "bn254" else name.upper()
        self.suite = f"{prefix}G{degree}_XMD:SHA-{self.hash_name[3:]}_SVDW_RO_".encode()
        self.z = next(z for n in range(1, 99) for z in (F(n), F(-n)) if self.suits(z))

    def g(self, x):
        return x * x * x + self.b

    def suits(self, z):
        F, gz = self.F, self.g(z)
        return gz != F(0) and (F(-3) * z * z / (F(4) * gz)).is_square() and (gz.is_square() or self.g(-z / F(2)).is_square())

    def map(self, u):
        F, z, gz = self.F, self.z, self.g(self.z)
        root = (F(-3) * gz * z * z).sqrt()
        root = -root if root.sign() else root
        plus, minus = F(1) + u * u * gz, F(1) - u * u * gz
        inverse = F(1) / (plus * minus)
        offset = u * minus * inverse * root
        third = z - F(4) * gz / (F(3) * z * z) * (plus * plus * inverse) ** 2
        x = next(x for x in (-z / F(2) - offset, -z / F(2) + offset, third) if self.g(x).is_square())
        y = self.g(x).sqrt()
        return x, y if y.sign() == u.sign() else -y

    def psi(self, P, times):
        for _ in range(times):
            P = tuple(self.F(c.a, -c.b) * self.xi ** ((self.p - 1) // d) for c, d in zip(P, (3, 2)))
        return P

    def hash(self, message, tag):
        size = (self.p.bit_length() + self.security + 7) // 8
        data = expand(self.hash_name, message, tag, 2 * self.degree * size)
        parts = [int.from_bytes(data[i : i + size], "big") for i in range(0, len(data), size)]
        return self.map_to_group(self.F(*parts[: self.degree]), self.F(*parts[self.degree :]))

    def map_to_group(self, u0, u1):
        P = add(self.map(u0), self.map(u1))
        if self.degree == 1:
            return P
        Q = multiply(self.x, P)
        return add(add(Q, self.psi(multiply(3, Q), 1)), add(self.psi(Q, 2), self.psi(P, 3)))

    def exceptional_maps(self):
        """Zero, equal points, a sign taken from the imaginary part, and the zeros of the map's denominator."""
        F = self.F
        poles = [c.sqrt() for c in (F(1) / self.g(self.z), F(-1) / self.g(self.z)) if c.is_square()]
        for u in [(F(0), F(0)), (F(7) if self.degree == 1 else F(0, 7), F(2))] + [(pole, F(3)) for pole in poles[:1]]:
            elements = [[hex(part) for part in reversed(element.parts())] for element in u]
            yield {"u": elements, "compressed": self.compressed(self.map_to_group(*u)).hex()}

    def uncompressed(self, P):
        return b"".join(part.to_bytes((self.p.bit_length() + 7) // 8, "big") for c in P for part in c.parts())

    def compressed(self, P):
        data = self.uncompressed(P)
        return bytes([data[0] | (0xC0 if P[1].parts() > (-P[1]).parts() else 0x80)]) + data[1 : len(data) // 2]


def entry(name, degree):
    signatures, keys = Group(name, degree), Group(name, 3 - degree)
    r = int(CURVES[name]["r"], 16)
    secret = key_from_seed(bytes(range(32)), r)
    public = keys.compressed(multiply(secret, keys.generator))

    def sign(purpose, message):
        tag = purpose + signatures.suite + b"POP_"
        return signatures.compressed(multiply(secret, signatures.hash(message, tag))).hex()

    hashed = [signatures.hash(bytes([n]), b"twinlane-test") for n in range(4)]
    return {
        "hashes": [{"compressed": signatures.compressed(P).hex(), "uncompressed": signatures.uncompressed(P).hex()} for P in hashed],
        "maps": list(signatures.exceptional_maps()),
        "secret": secret.to_bytes((r.bit_length() + 7) // 8, "big").hex(),
        "public": public.hex(),
        "signature": sign(b"BLS_SIG_", b"abc"),
        "proof": sign(b"BLS_POP_", public),
    }


if __name__ == "__main__":
    names = ["bn254", "alt_bn128", "bn446", "bn462", "bn638"]
    print(json.dumps({name: {f"g{degree}": entry(name, degree) for degree in (1, 2)} for name in names}, indent=1))
