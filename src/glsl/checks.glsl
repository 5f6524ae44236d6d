// Put before a stage whose calls have been replaced by checked ones. A site is a number for one
// check at one place, and -1 is none.

// A pixel reports the first site from spotlit_sites.x up to but excluding .y that fails there. With
// an empty range, every pixel reports.
uniform ivec2 spotlit_sites;

uvec4 spotlit_found = uvec4(0u);  // The site plus one, then the bits of two values.
int spotlit_turns = 0;

vec4 spotlit_wide(float v) { return vec4(v); }
vec4 spotlit_wide(vec2 v) { return v.xyyy; }
vec4 spotlit_wide(vec3 v) { return v.xyzz; }
vec4 spotlit_wide(vec4 v) { return v; }

float spotlit_first(bvec4 bad, vec4 v) { return bad.x ? v.x : bad.y ? v.y : bad.z ? v.z : v.w; }

void spotlit_note(int site, bvec4 bad, vec4 a, vec4 b) {
  if (any(bad) && spotlit_found.x == 0u && site >= spotlit_sites.x && site < spotlit_sites.y) {
    spotlit_found = uvec4(uint(site + 1), floatBitsToUint(spotlit_first(bad, a)),
                          floatBitsToUint(spotlit_first(bad, b)), 0u);
  }
}

// Half precision ends at 65,504.
void spotlit_range(int site, vec4 v) {
  spotlit_note(site, greaterThan(abs(v), vec4(65504.0)), v, v);
}

// An endless loop is reported whatever the range.
bool spotlit_turn(int site) {
  if (++spotlit_turns == SPOTLIT_MOST_TURNS) spotlit_found.x = uint(site + 1);
  return spotlit_turns < SPOTLIT_MOST_TURNS;
}

#if SPOTLIT_IN_VERTEX

// A vertex reports through the pixels around it. Dividing by w, which is 0 at a sound vertex, gives
// them a blend of the failing vertices' sites and values.
out vec4 spotlit_vertex_report;

void spotlit_finish() {
  spotlit_vertex_report =
      vec4(spotlit_found.x, uintBitsToFloat(spotlit_found.yz), spotlit_found.x != 0u);
}

#else

#if SPOTLIT_AFTER_VERTEX
in vec4 spotlit_vertex_report;
#endif
out uvec4 spotlit_report;

// Site 0 is the output. Its bits are tested because a compiler may take isnan() to be false.
void spotlit_finish(vec4 color) {
  const uvec4 exponent = uvec4(0x7F800000u);
  spotlit_note(0, equal(floatBitsToUint(color) & exponent, exponent), color, color);
#if SPOTLIT_AFTER_VERTEX
  if (spotlit_found.x == 0u && spotlit_vertex_report.w > 0.001) {
    vec3 blend = spotlit_vertex_report.xyz / spotlit_vertex_report.w;
    spotlit_found = uvec4(uint(blend.x + 0.5), floatBitsToUint(blend.yz), 0u);
  }
#endif
  if (spotlit_sites.x == spotlit_sites.y) spotlit_found.x = 1u;
  if (spotlit_found.x == 0u) discard;
  spotlit_report = spotlit_found;
}

#endif

// The first argument of each checked form is the site for its domain, the second for its range.

#define W spotlit_wide
#define ZERO vec4(0.0)

#define UNARY(T, name, bad)                    \
  T spotlit_##name(int site, int range, T x) { \
    spotlit_note(site, bad, W(x), W(x));       \
    spotlit_range(range, W(x));                \
    return name(x);                            \
  }

#define BOUNDED(T, Edge)                                                    \
  T spotlit_smoothstep(int site, int range, Edge low, Edge high, T x) {     \
    spotlit_note(site, greaterThanEqual(W(low), W(high)), W(low), W(high)); \
    return smoothstep(low, high, x);                                        \
  }                                                                         \
  CLAMP(T, Edge, Edge)

#define CLAMP(T, Edge, Real)                                       \
  T spotlit_clamp(int site, int range, T x, Edge low, Edge high) { \
    vec4 a = W(Real(low)), b = W(Real(high));                      \
    spotlit_note(site, greaterThan(a, b), a, b);                   \
    return clamp(x, low, high);                                    \
  }

#define CHECKED(T)                                                                    \
  UNARY(T, sqrt, lessThan(W(x), ZERO))                                                \
  UNARY(T, inversesqrt, lessThanEqual(W(x), ZERO))                                    \
  UNARY(T, log, lessThanEqual(W(x), ZERO))                                            \
  UNARY(T, log2, lessThanEqual(W(x), ZERO))                                           \
  UNARY(T, asin, greaterThan(abs(W(x)), vec4(1.0)))                                   \
  UNARY(T, acos, greaterThan(abs(W(x)), vec4(1.0)))                                   \
  BOUNDED(T, T)                                                                       \
  T spotlit_pow(int site, int range, T x, T y) {                                      \
    vec4 zero_to_none = vec4(equal(W(x), ZERO)) * vec4(lessThanEqual(W(y), ZERO));    \
    spotlit_note(site, bvec4(vec4(lessThan(W(x), ZERO)) + zero_to_none), W(x), W(y)); \
    spotlit_range(range, W(pow(abs(x), y)));                                          \
    return pow(x, y);                                                                 \
  }                                                                                   \
  float spotlit_dot(int site, int range, T a, T b) {                                  \
    spotlit_range(range, vec4(dot(a, b)));                                            \
    return dot(a, b);                                                                 \
  }                                                                                   \
  T spotlit_normalize(int site, int range, T v) {                                     \
    spotlit_note(site, bvec4(spotlit_dot(site, range, v, v) == 0.0), ZERO, ZERO);     \
    return normalize(v);                                                              \
  }                                                                                   \
  float spotlit_length(int site, int range, T v) {                                    \
    spotlit_dot(site, range, v, v);                                                   \
    return length(v);                                                                 \
  }                                                                                   \
  float spotlit_distance(int site, int range, T a, T b) {                             \
    return spotlit_length(site, range, a - b);                                        \
  }                                                                                   \
  T spotlit_value(int site, int range, T v) {                                         \
    spotlit_range(range, W(v));                                                       \
    return v;                                                                         \
  }

#define WHOLE_NUMBERS(size)                \
  CLAMP(ivec##size, ivec##size, vec##size) \
  CLAMP(uvec##size, uvec##size, vec##size) \
  CLAMP(ivec##size, int, float)            \
  CLAMP(uvec##size, uint, float)

#define VECTORS(size) CHECKED(vec##size) BOUNDED(vec##size, float) WHOLE_NUMBERS(size)

CHECKED(float)
CLAMP(int, int, float)
CLAMP(uint, uint, float)
VECTORS(2)
VECTORS(3)
VECTORS(4)
