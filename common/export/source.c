#include "export/source.h"

#include "base/file.h"
#include "base/utf8.h"
#include "export/runtime_network.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_FIELD = 200, MAX_CODE = 1024 }; /* bytes of a name, and of any piece of code */
enum array_type { DOUBLES, INTEGERS, FLOATS };

void source_code(struct buffer *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    out->length += (size_t)vsnprintf(buffer_room(out, MAX_CODE), MAX_CODE, format, values);
    va_end(values);
}

static bool is_marker(const char *at)
{
    return (*at == '@' || *at == '$') && isalpha((unsigned char)at[1]);
}

/* Nothing is left that could end or start a comment, join lines, form a trigraph, or change the
 * direction in which an editor shows the line. */
void source_text(struct buffer *out, const char *text, bool literal)
{
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        struct character c = utf8_decode(at, end);
        bool special = !c.valid || utf8_is_control(c) || is_marker(at) || *at == '\\';
        special |= (c.code >= 0x2028 && c.code <= 0x202e) || (c.code >= 0x2066 && c.code <= 0x2069);
        special |= !strncmp(at, "??", 2) || (literal && (*at == '"' || c.length > 1));
        special |= !literal && (!strncmp(at, "*/", 2) || !strncmp(at, "/*", 2));
        for (const char *next = at + c.length; at < next; at++)
            source_code(out, special ? "\\%03o" : "%c", (unsigned char)*at);
    }
}

/* The keywords of C and C++, and the macros of compilers and of the usual standard headers. */
static const char reserved[] =
    "alignas,alignof,and,and_eq,asm,auto,bitand,bitor,bool,break,case,catch,char,char*_t,class,"
    "co_await,co_return,co_yield,compl,complex,concept,const,consteval,constexpr,constinit,"
    "continue,decltype,default,delete,do,double,else,enum,errno,explicit,export,extern,false,"
    "float,for,friend,goto,i386,if,imaginary,inline,int,linux,long,math_errhandling,mutable,"
    "namespace,new,noexcept,noreturn,not,not_eq,nullptr,operator,or,or_eq,private,protected,"
    "public,register,requires,restrict,return,short,signed,sizeof,static,static_assert,stderr,"
    "stdin,stdout,struct,switch,template,this,thread_local,throw,true,try,typedef,typeid,typename,"
    "typeof,typeof_unqual,union,unix,unsigned,using,virtual,void,volatile,wchar_t,while,xor,"
    "xor_eq,const_cast,dynamic_cast,reinterpret_cast,static_cast,I,NULL,NAN,SNAN*,INFINITY,"
    "HUGE_VAL*,MAXFLOAT,MATH_ERR*,FP_[INSZFL]*,M_E,M_E[fl]*,M_PI*,M_[12]_*,M_LN*,M_LOG*,M_SQRT*,"
    "FLT_*,DBL_*,LDBL_*,INT*_M[AI][XN],UINT*_MAX,*INT*_WIDTH,SIZE_MAX,SIZE_WIDTH,PTRDIFF_*,"
    "SIG_ATOMIC_*,WCHAR_*,WINT_*,CHAR_BIT,*CHAR_M[AI][XN],*SHRT_M[AI][XN],*LONG_M[AI][XN],"
    "RAND_MAX,EXIT_SUCCESS,EXIT_FAILURE,EOF,BUFSIZ,SEEK_*,EDOM,ERANGE,NDEBUG,*_ENDIAN,BYTE_ORDER";

static void spell(const struct column *column, struct list patterns, struct buffer *out)
{
    const char *at = column->name ? column->name : "", *end = at + strlen(at);
    bool valid = isalpha((unsigned char)*at) || (*at == '_' && islower((unsigned char)at[1]));
    out->length = 0;
    if (!valid)
        source_code(out, *at ? "x" : "x%zu", column->position + 1);
    for (; at < end && out->length < MAX_FIELD; at += utf8_decode(at, end).length)
        buffer_add_byte(out, (char)(isalnum((unsigned char)*at) ? *at : '_'));
    for (size_t i = 0; i < patterns.count; i++)
        buffer_add_text(out, fnmatch(patterns.at[i], buffer_text(out), 0) ? "" : "_");
}

/* A first round gives out the names that are valid as they stand. */
char **source_name_fields(const struct schema *schema)
{
    char **fields = allocate(schema->slots, sizeof *fields);
    struct list patterns = options_list(reserved);
    struct dict taken = {0};
    struct buffer name = {0};
    for (size_t i = 0; i < 2 * schema->count; i++) {
        const struct column *column = &schema->columns[i < schema->count ? i : i - schema->count];
        if (column->role != ROLE_INPUT || fields[column->slot])
            continue;
        spell(column, patterns, &name);
        for (size_t stem = name.length, n = 2;
             dict_find(&taken, name.data, name.length) != NOT_FOUND; n++) {
            name.length = stem;
            source_code(&name, "_%zu", n);
        }
        if (i >= schema->count || (column->name && !strcmp(column->name, buffer_text(&name)))) {
            dict_add(&taken, name.data, name.length, 0);
            fields[column->slot] = duplicate_text(name.data, name.length);
        }
    }
    options_free_list(&patterns);
    dict_free(&taken);
    buffer_free(&name);
    return fields;
}

/* Gives the present step an array of these doubles, or NULL. Equal arrays are stored once. */
static void add_array(struct source *source, enum array_type type, struct buffer list)
{
    static const char *const names[] = {"double", "int16_t", "float"};
    size_t count = list.length / sizeof(double), known = source->arrays[type].count;
    size_t id = count ? dict_intern(&source->arrays[type], list.data, list.length, 0) : NOT_FOUND;
    source_code(&source->steps, count ? ", @rt_%c%zu" : ", NULL", *names[type], id);
    if (id != known)
        return;
    source_code(&source->tables, "static const %s @rt_%c%zu[%zu] = {", names[type], *names[type],
                id, count + (type == DOUBLES ? 0 : RT_BLOCK));
    for (size_t i = 0; i < count; i++) {
        double x = ((const double *)list.data)[i] + 0.0;
        const char *word = isnan(x) ? "NAN" : x > 0 ? "INFINITY" : "-INFINITY";
        buffer_add_text(&source->tables, i % (type == INTEGERS ? 16 : 3) ? " " : "\n    ");
        source_code(&source->tables, !isfinite(x) ? word : type == FLOATS ? "%.8ef" : "%.17g", x);
        buffer_add_text(&source->tables, i + 1 < count ? "," : "};\n");
    }
}

void source_step(struct source *source, const char *function, struct source_step step)
{
    const double *weights = (const double *)source->weights.data;
    struct buffer *out = &source->steps, none = {0}, taken = step.width ? source->weights : none;
    bool whole = true;
    for (size_t i = 0; i < taken.length / sizeof *weights; i++)
        whole &= fabs(weights[i]) <= INT16_MAX && weights[i] == floor(weights[i]);
    source_code(out, "    {@rt_%s, %zu, ", function, step.slot);
    if (step.reads)
        source_code(out, "offsetof(struct @input, %s)", source->fields[step.slot]);
    else
        source_code(out, "%zu", step.other);
    source_code(out, ", %zu, %zu, %zu", step.first, step.count, step.width);
    add_array(source, DOUBLES, source->settings);
    add_array(source, INTEGERS, whole ? taken : none);
    add_array(source, FLOATS, whole ? none : taken);
    buffer_add_text(out, "},\n");
    source->settings.length = 0;
    source->weights.length -= taken.length;
}

/* A part can be used only by those after it, so they are chosen first. */
void source_add_parts(struct source *source, struct buffer *out, const struct source_part *part)
{
    struct buffer later = {0};
    if (part[1].name)
        source_add_parts(source, &later, part + 1);
    if (strstr(buffer_text(&later), part->name) || strstr(buffer_text(&source->steps), part->name))
        buffer_add_text(out, part->text);
    buffer_add_text(out, later.data);
    buffer_free(&later);
}

void source_print(struct buffer *code, const char *name)
{
    struct buffer out = {0};
    for (const char *at = buffer_text(code); *at; at++) {
        for (const char *c = name; is_marker(at) && *c; c++)
            buffer_add_byte(&out, (char)(*at == '$' ? toupper(*c) : *c));
        buffer_add_byte(&out, (char)(is_marker(at) ? '_' : *at));
    }
    file_write_stdout(&out);
    buffer_free(&out);
}
